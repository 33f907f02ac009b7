scene_files = files(
  'flock.yaml',
  'circles.yaml',
  'vicsek.yaml',
  'school.yaml',
)
