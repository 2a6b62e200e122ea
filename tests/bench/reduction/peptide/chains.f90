! The state of a periodic box of peptides, with one bead for each residue.

module residues
  use precision, only: wp
  implicit none
  private
  public :: is_residue, residue_mass, stickiness

  character(len=*), parameter :: alphabet = 'ACDEFGHIKLMNPQRSTVWY'

contains

  pure logical function is_residue(letter)
    character, intent(in) :: letter

    is_residue = index(alphabet, letter) > 0
  end function is_residue

  ! Masses are relative to an average residue, in three classes.
  pure real(wp) function residue_mass(letter)
    character, intent(in) :: letter

    if (scan(letter, 'GAS') > 0) then
      residue_mass = 0.7_wp
    else if (scan(letter, 'FRWY') > 0) then
      residue_mass = 1.4_wp
    else
      residue_mass = 1.0_wp
    end if
  end function residue_mass

  pure real(wp) function stickiness(letter)
    character, intent(in) :: letter

    select case (letter)
    case ('F', 'I', 'L', 'V', 'W')
      stickiness = 0.9_wp
    case ('A', 'C', 'M', 'P', 'Y')
      stickiness = 0.6_wp
    case default
      stickiness = 0.2_wp
    end select
  end function stickiness

end module residues

module chains
  use precision
  use units
  use dice, only: stream
  use residues
  implicit none
  private
  public :: solution, solvent, prepare, heat, momentum, kinetic_energy

  type :: solvent
    real(wp) :: ph = 7.0_wp
    real(wp) :: debye_length = 1.5_wp
    real(wp) :: temperature = 1.0_wp
  end type solvent

  ! Positions are never wrapped, so a chain stays in one piece.
  type :: solution
    integer :: beads = 0, copies = 0, chain_length = 0
    real(wp) :: box = 0.0_wp
    type(solvent) :: bath
    character(len=:), allocatable :: sequence
    real(wp), allocatable :: x(:, :), v(:, :), f(:, :)
    real(wp), allocatable :: mass(:), charge(:), depth(:)
  end type solution

contains

  subroutine prepare(peptide, per_side, sys)
    character(len=*), intent(in) :: peptide
    integer, intent(in) :: per_side
    type(solution), intent(out) :: sys
    real(wp), parameter :: spacing = 2.6_wp
    integer :: a, b, bead

    do bead = 1, len(peptide)
      if (.not. is_residue(peptide(bead:bead))) error stop 'unknown residue'
    end do
    sys%chain_length = len(peptide)
    sys%copies = per_side**2
    sys%beads = sys%copies * sys%chain_length
    sys%box = max(per_side * spacing, bond_length * (sys%chain_length + 1))
    sys%sequence = repeat(peptide, sys%copies)
    allocate(sys%x(3, sys%beads), sys%v(3, sys%beads), sys%f(3, sys%beads), source=0.0_wp)
    allocate(sys%mass(sys%beads), sys%charge(sys%beads), sys%depth(sys%beads), source=0.0_wp)

    bead = 0
    do b = 1, per_side
      do a = 1, per_side
        call lay_zigzag([0.0_wp, a * spacing, b * spacing], &
                        sys%x(:, bead + 1:bead + sys%chain_length))
        bead = bead + sys%chain_length
      end do
    end do
    !$omp parallel do default(none) shared(sys) schedule(static)
    do bead = 1, sys%beads
      sys%mass(bead) = residue_mass(sys%sequence(bead:bead))
      sys%depth(bead) = stickiness(sys%sequence(bead:bead))
    end do
    !$omp end parallel do
  end subroutine prepare

  pure subroutine lay_zigzag(origin, x)
    real(wp), intent(in) :: origin(3)
    real(wp), intent(out) :: x(:, :)
    real(wp), parameter :: tilt = pi / 9.0_wp
    integer :: k

    do concurrent (k = 1:size(x, 2))
      x(:, k) = origin + bond_length * [k * cos(tilt), mod(k, 2) * sin(tilt), 0.0_wp]
    end do
  end subroutine lay_zigzag

  ! Draws thermal velocities, and stops the centre of mass.
  subroutine heat(sys, random)
    type(solution), intent(inout) :: sys
    type(stream), intent(inout) :: random
    real(wp) :: drift(3)
    integer :: bead, axis

    do bead = 1, sys%beads
      do axis = 1, 3
        sys%v(axis, bead) = random%gauss() * sqrt(sys%bath%temperature / sys%mass(bead))
      end do
    end do
    drift = momentum(sys) / sum(sys%mass)
    !$omp parallel workshare
    sys%v(1, :) = sys%v(1, :) - drift(1)
    sys%v(2, :) = sys%v(2, :) - drift(2)
    sys%v(3, :) = sys%v(3, :) - drift(3)
    !$omp end parallel workshare
  end subroutine heat

  function momentum(sys) result(total)
    type(solution), intent(in) :: sys
    real(wp) :: total(3), partial(3)
    integer :: bead

    partial = 0.0_wp
    !$omp parallel do reduction(+: partial)
    do bead = 1, sys%beads
      partial = partial + sys%mass(bead) * sys%v(:, bead)
    end do
    total = partial
  end function momentum

  function kinetic_energy(sys) result(energy)
    type(solution), intent(in) :: sys
    real(wp) :: energy, twice
    integer :: bead

    twice = 0.0_wp
    !$omp simd reduction(+: twice)
    do bead = 1, sys%beads
      twice = twice + sys%mass(bead) * sum(sys%v(:, bead)**2)
    end do
    energy = 0.5_wp * twice
  end function kinetic_energy

end module chains
