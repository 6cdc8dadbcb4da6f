"""What differs by operating system: folders, locks, files, processes and sensors."""
