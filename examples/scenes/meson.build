scene_files = files(
  'flock.yaml',
  'circles.yaml',
  'bees.yaml',
  'crowd.yaml',
  'vicsek.yaml',
  'school.yaml',
)
