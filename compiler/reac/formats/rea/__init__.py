"""What is REA's own: telling a format by content, and the views that its apps serve."""
