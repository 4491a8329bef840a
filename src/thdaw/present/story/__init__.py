"""The story on the screens: talk, dossiers, the scene and the clocks."""
