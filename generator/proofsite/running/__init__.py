"""`proofsite run`: a team's own command, and its receipt."""
