! Reduced units: lengths in bead diameters, and energies in kT at 300 K.
real(wp), parameter :: pi = 3.14159265358979323846_wp
real(wp), parameter :: bond_length = 1.0_wp
real(wp), parameter :: bond_stiffness = 200.0_wp
real(wp), parameter :: bend_stiffness = 2.0_wp
real(wp), parameter :: bjerrum_length = 1.2_wp
real(wp), parameter :: cutoff = 2.5_wp
real(wp), parameter :: skin = 0.5_wp
! No bead may have more neighbours than this.
integer, parameter :: most_neighbours = 64
