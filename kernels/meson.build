kernel_files = files('layout.h')
