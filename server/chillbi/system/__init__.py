"""What depends on the operating system: folders, files, locks, processes and sensors."""
