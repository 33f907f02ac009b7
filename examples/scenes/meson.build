scene_files = files(
  'flock.yaml',
  'circles.yaml',
  'bees.yaml',
  'crowd.yaml',
  'horde.yaml',
  'sentries.yaml',
  'armies.yaml',
  'goblins.yaml',
  'guards.yaml',
  'squad.yaml',
  'vicsek.yaml',
  'school.yaml',
)
