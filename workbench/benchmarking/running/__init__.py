"""Many runs, each in a watched process, on this machine or on a cluster."""
