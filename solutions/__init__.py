"""The mathematics, figures and practice questions behind the Worked ML exercises."""
