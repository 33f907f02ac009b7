# Writes report.json as Markdown. The JSON is read into at[], by paths such as ".benchmarks.0.agents", and
# size[] and key[] list the members of each object or array.

function next_token(    token) {
    match(text, /"([^"\\]|\\.)*"|[][{}]|[^][{}",: ]+/)
    token = substr(text, RSTART, RLENGTH)
    text = substr(text, RSTART + RLENGTH)
    return token
}

# Without its quotes, and with Markdown's marks made plain.
function plain(token) {
    if (token !~ /^"/)
        return token
    token = substr(token, 2, length(token) - 2)
    gsub(/[][|*`<]/, "\\\\&", token)
    return token
}

function read_value(path, token,    is_object, name) {
    if (token != "{" && token != "[") {
        at[path] = plain(token)
        return
    }
    is_object = token == "{"
    size[path] = 0
    for (token = next_token(); token != "}" && token != "]" && token != ""; token = next_token()) {
        name = is_object ? plain(token) : size[path]
        key[path, size[path]++] = name
        read_value(path "." name, is_object ? next_token() : token)
    }
}

function figure(value) {
    value += 0
    return sprintf(value >= 100 ? "%.0f" : "%#.3g", value)
}

# A row's median, and the least and the most of its rounds.
function spread(row,    i, ms, least, most) {
    for (i = 0; i < size[row ".round_ms"]; i++) {
        ms = at[row ".round_ms." i] + 0
        least = i == 0 || ms < least ? ms : least
        most = i == 0 || ms > most ? ms : most
    }
    return figure(at[row ".ms_per_step"]) " (" figure(least) " to " figure(most) ")"
}

function members(path,    i, name, list) {
    for (i = 0; i < size[path]; i++) {
        name = key[path, i]
        list = list (i ? ", " : "") name (at[path "." name] == "null" ? "" : " " figure(at[path "." name]))
    }
    return list
}

function print_machine(    i, device) {
    for (i = 0; i < size[".opencl.devices"]; i++)
        if (at[".opencl.devices." i ".chosen"] == "true")
            device = ".opencl.devices." i
    print "# Throng on " at[device ".name"] "\n\n| | |\n|---|---|"
    printf "| Device | %s; %s compute units, %s lanes, %.1f GiB |\n", at[device ".type"],
        at[device ".compute_units"], at[device ".lanes"], at[device ".memory_bytes"] / 2 ^ 30
    print "| Driver | " at[device ".platform"] ", " at[device ".driver"] " |"
    print "| CPU | " at[".machine.cpu"] ", " at[".machine.cpu_threads"] " threads |"
    print "| System | " at[".machine.system"] ", " at[".machine.kernel"] ", " at[".machine.libc"] " |"
    print "| Version | " at[".version"] ", commit " at[".commit"] ", built by " at[".compiler"] " |"
    print "| Date | " at[".date"] " |"
    print "| Tests | " (at[".tests"] == "null" ? "not run" : \
        (at[".tests.passed"] == "true" ? "passed. " : "**FAILED**; see report.log. ") at[".tests.summary"]) " |"
}

function print_check(    i, scene) {
    print "\n## Same bits\n"
    if (".check.error" in at) {
        print "The check **FAILED**: " at[".check.error"]
        return
    }
    print "This device is " (at[".check.identical"] == "true" ? "" : "**not** ") "bit-identical with the records."
    print "\n| Scene | First difference | Root mean square |\n|---|---|---|"
    for (i = 0; i < size[".check.scenes"]; i++) {
        scene = ".check.scenes." i
        print "| " at[scene ".name"] " | " (at[scene ".identical"] == "true" ? "none" : \
            "step " at[scene ".step"] ", stage " at[scene ".stage"]) " | " members(scene ".columns") " |"
    }
}

function print_benchmark(row,    i, peer, target) {
    if ((row ".error") in at) {
        print "\n### " at[row ".command"] "\n\n**FAILED**: " at[row ".error"]
        return
    }
    printf "\n### %s\n\n%s agents, %d rounds of %s steps. State hash `%s`.\n", at[row ".workload"],
        at[row ".agents"], size[row ".round_ms"], at[row ".steps"], at[row ".state_hash"]
    if (at[row ".timed"] == "stage")
        printf "A step is one kernel: %s ms on the device, and %s on the host to launch it and wait.\n",
            figure(at[row ".device_ms"]), figure(at[row ".host_ms"])
    else
        printf "The mean step takes %s ms: %s on the device (%s), and %s on the host or waiting.\n",
            figure(at[row ".mean_ms"]), figure(at[row ".device_ms"]), members(row ".stages"),
            figure(at[row ".host_ms"])
    print "\n| | ms a step | Throng's speed-up | Target |\n|---|---|---|---|"
    print "| Throng" (at[row ".timed"] == "thinking" ? ", its thinking alone" : "") " | " spread(row) " | | |"
    for (i = 0; i < size[row ".peers"]; i++) {
        peer = row ".peers." i
        target = (peer ".target") in at ? at[peer ".target"] "x" : ""
        printf "| %s (%s%s) | %s | %.2fx | %s |\n", at[peer ".name"], at[peer ".method"],
            (at[peer ".threads"] > 0 ? ", " at[peer ".threads"] " threads" : ""), spread(peer),
            at[peer ".ratio"], target
    }
}

{ text = text $0 }

END {
    read_value("", next_token())
    print_machine()
    print_check()
    print "\n## Benchmarks\n\nAfter a warm-up, Throng and its peers take turns from the same start. A time is the"
    print "median over the rounds, with the quickest and slowest round in brackets."
    # OpenMP's threads spin at each barrier, so a peer that shares its cores can take a hundred times as long.
    if (at[".machine.load"] + 0 > at[".machine.cpu_threads"] / 2)
        print "\n**The machine was busy** at the start, with a load of " at[".machine.load"] \
            ". That slows the OpenMP peers most, and so inflates the speed-ups."
    for (number = 0; number < size[".benchmarks"]; number++)
        print_benchmark(".benchmarks." number)
}
