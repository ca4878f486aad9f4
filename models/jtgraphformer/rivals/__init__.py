"""Other published networks, sized for a CPU. docs/research.md says where they depart from their papers."""
