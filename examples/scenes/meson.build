scene_files = files(
  'flock.yaml',
  'circles.yaml',
  'bees.yaml',
  'vicsek.yaml',
  'school.yaml',
)
