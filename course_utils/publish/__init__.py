"""From the lessons' one source to notebooks, working folders, slides and a site."""
