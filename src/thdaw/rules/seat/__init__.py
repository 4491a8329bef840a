"""What one seat may see and do."""
