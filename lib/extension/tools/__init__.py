"""The programs and packages that a build needs: found if they are there, else installed."""
