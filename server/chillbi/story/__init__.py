"""The story workshop: projects on disk, their audit, and a simulation of Crack's runtime."""
