"""Everything that the steward says, in Chinese and English."""
