"""The example Python module, against the command. Its argument is the command's path."""

import json
import subprocess
import sys
import tempfile
import unittest

import numpy as np
import throng


class Module(unittest.TestCase):
    def test_a_run_has_the_hash_of_the_command(self):
        arguments = "run flock --agents 500 --steps 5 --set speed.max=15 --json".split()
        expected = json.loads(subprocess.run([sys.argv[1], *arguments], capture_output=True, check=True).stdout)
        with throng.World("flock", agents=500, knobs={"speed.max": 15}) as world:
            world.step(5)
            self.assertEqual(world.state_hash(), int(expected["state_hash"], 16))

    def test_arrays_go_in_and_come_out_in_order_of_id(self):
        with throng.World("flock", agents=4) as world:
            places = np.arange(12).reshape(4, 3) / 2
            world.write("position", places)
            world.write("tag", 2**63)
            np.testing.assert_array_equal(world.read("position"), places)
            np.testing.assert_array_equal(world.read("y"), places[:, 1])
            self.assertEqual(world.read("tag").tolist(), [2**63] * 4)
            self.assertEqual(sorted(set(world.read("id"))), world.read("id").tolist())

    def test_knobs_take_python_values(self):
        with throng.World("flock", agents=0) as world:
            world.set("bounds.size", np.array([10, 20, 30]))
            world.set("bounds.keep_density", False)
            self.assertEqual(world.read("velocity").shape, (0, 3))

    def test_none_takes_an_override_away(self):
        with throng.World("flock", agents=50, knobs={"speed.max": 5}) as tuned:
            with throng.World("flock", agents=50) as plain:
                tuned.set("speed.max", None)
                tuned.step(5)
                plain.step(5)
                self.assertEqual(tuned.state_hash(), plain.state_hash())

    def test_a_rule_in_a_file_needs_leave(self):
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as scene:
            scene.write("kinds.dot: {}\nrule.code: nonsense\n")
            scene.flush()
            self.assertRaisesRegex(throng.Error, "allow", throng.World, scene.name)
            with self.assertRaises(throng.Error) as raised:
                throng.World(scene.name, allow_code=True)
            self.assertNotIn("allow", str(raised.exception))

    def test_refusals_carry_the_cause(self):
        self.assertRaisesRegex(throng.Error, "flok", throng.World, "flok")
        with throng.World("flock", agents=1) as world:
            self.assertRaisesRegex(throng.Error, "speed.max", world.set, "speed.max", -1)
            self.assertRaisesRegex(throng.Error, "colour", world.read, "colour")
        self.assertRaisesRegex(throng.Error, "closed", world.step)


unittest.main(argv=sys.argv[:1])
