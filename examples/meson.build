foreach name : ['flock', 'game_loop', 'own_words']
  executable(name, name + '.c', dependencies: throng_dep)
  install_data(name + '.c', install_dir: data_folder / 'examples')
endforeach
install_data('throng.py', install_dir: data_folder / 'examples')
install_data(scene_files, 'starlings.yaml', install_dir: data_folder / 'scenes')
