scene_files = files('flock.yaml')
