! Neighbour lists, charges and the force field.

module neighbours
  use precision, only: wp
  use units, only: cutoff, skin, most_neighbours
  use vectors, only: nearest_image
  use chains, only: solution
  implicit none
  private
  public :: pair_list, keep_current

  ! Each pair is listed from both ends, so that no two beads share a sum.
  type :: pair_list
    integer :: builds = 0
    integer, allocatable :: number(:), partner(:, :)
    real(wp), allocatable :: anchor(:, :)
  end type pair_list

contains

  subroutine search(n, chain_length, box, x, number, partner)
    integer, intent(in) :: n, chain_length
    real(wp), intent(in) :: box, x(3, n)
    integer, intent(out) :: number(n), partner(most_neighbours, n)
    real(wp) :: d(3)
    integer :: i, j, found

    !$omp target teams distribute parallel do private(j, d, found) &
    !$omp&  map(to: x) map(from: number, partner)
    do i = 1, n
      found = 0
      partner(:, i) = 0
      do j = 1, n
        ! Bonded beads feel only their bond.
        if (abs(i - j) <= 1 .and. (i - 1) / chain_length == (j - 1) / chain_length) cycle
        d = nearest_image(x(:, i) - x(:, j), box)
        if (sum(d**2) < (cutoff + skin)**2) then
          found = found + 1
          if (found <= most_neighbours) partner(found, i) = j
        end if
      end do
      number(i) = found
    end do
    if (any(number > most_neighbours)) error stop 'too many neighbours'
  end subroutine search

  function furthest_move(x, anchor) result(distance)
    real(wp), intent(in) :: x(:, :), anchor(:, :)
    real(wp) :: distance, squared
    integer :: i

    squared = 0.0_wp
    !$omp parallel do reduction(max: squared) if(size(x, 2) > 1000)
    do i = 1, size(x, 2)
      squared = max(squared, sum((x(:, i) - anchor(:, i))**2))
    end do
    distance = sqrt(squared)
  end function furthest_move

  subroutine keep_current(list, sys)
    type(pair_list), intent(inout) :: list
    type(solution), intent(in) :: sys

    if (allocated(list%anchor)) then
      if (furthest_move(sys%x, list%anchor) < 0.5_wp * skin) return
    else
      allocate(list%number(sys%beads), list%partner(most_neighbours, sys%beads))
    end if
    call search(sys%beads, sys%chain_length, sys%box, sys%x, list%number, list%partner)
    list%anchor = sys%x
    list%builds = list%builds + 1
  end subroutine keep_current

end module neighbours

module titration
  use precision, only: wp
  use chains, only: solution
  implicit none
  private
  public :: set_ph

contains

  ! Returns the mean charge of a group, whose ion has the given sign.
  pure function ionised(sign, pk, ph) result(charge)
    !$omp declare target
    integer, intent(in) :: sign
    real(wp), intent(in) :: pk, ph
    real(wp) :: charge

    charge = sign / (1.0_wp + 10.0_wp**(sign * (ph - pk)))
  end function ionised

  subroutine charge_side_chains(sequence, n, ph, charge)
    character(len=:), allocatable, intent(in) :: sequence
    integer, intent(in) :: n
    real(wp), intent(in) :: ph
    real(wp), intent(out) :: charge(n)
    character :: letter
    integer :: bead

    !$omp target teams distribute parallel do private(letter) &
    !$omp&  firstprivate(ph, sequence) map(from: charge)
    do bead = 1, n
      letter = sequence(bead:bead)
      if (letter == 'D' .or. letter == 'E') then
        charge(bead) = ionised(-1, 4.1_wp, ph)
      else if (letter == 'H') then
        charge(bead) = ionised(1, 6.0_wp, ph)
      else if (letter == 'K' .or. letter == 'R') then
        charge(bead) = ionised(1, 11.0_wp, ph)
      else
        charge(bead) = 0.0_wp
      end if
    end do
    !$omp end target teams distribute parallel do
  end subroutine charge_side_chains

  subroutine charge_ends(chain_length, copies, ph, charge)
    integer, intent(in) :: chain_length, copies
    real(wp), intent(in) :: ph
    real(wp), intent(inout) :: charge(chain_length, copies)
    integer :: chain

    !$omp target map(tofrom: charge)
    !$omp parallel do
    do chain = 1, copies
      charge(1, chain) = charge(1, chain) + ionised(1, 8.0_wp, ph)
      charge(chain_length, chain) = charge(chain_length, chain) + ionised(-1, 3.1_wp, ph)
    end do
    !$omp end target
  end subroutine charge_ends

  subroutine set_ph(sys, ph)
    type(solution), intent(inout) :: sys
    real(wp), intent(in) :: ph

    if (ph < 0.0_wp .or. ph > 14.0_wp) error stop 'the pH is out of range'
    sys%bath%ph = ph
    call charge_side_chains(sys%sequence, sys%beads, ph, sys%charge)
    call charge_ends(sys%chain_length, sys%copies, ph, sys%charge)
  end subroutine set_ph

end module titration

module force_field
  use precision, only: wp
  use units
  use vectors, only: nearest_image
  use chains, only: solution
  use neighbours
  implicit none
  private
  public :: energies, evaluate, potential

  type :: energies
    real(wp) :: bonds = 0.0_wp, bends = 0.0_wp, pairs = 0.0_wp
  end type energies

contains

  pure real(wp) function potential(e)
    type(energies), intent(in) :: e

    potential = e%bonds + e%bends + e%pairs
  end function potential

  subroutine stretch(length, copies, x, f, energy)
    integer, intent(in) :: length, copies
    real(wp), intent(in) :: x(3, length, copies)
    real(wp), intent(inout) :: f(3, length, copies)
    real(wp), intent(out) :: energy
    real(wp) :: d(3), r
    integer :: chain, k

    energy = 0.0_wp
    !$omp target teams distribute private(k, d, r) reduction(+: energy) &
    !$omp&  map(to: x) map(tofrom: f, energy)
    do chain = 1, copies
      do k = 1, length - 1
        d = x(:, k + 1, chain) - x(:, k, chain)
        r = sqrt(sum(d**2))
        energy = energy + 0.5_wp * bond_stiffness * (r - bond_length)**2
        d = d * bond_stiffness * (r - bond_length) / r
        f(:, k, chain) = f(:, k, chain) + d
        f(:, k + 1, chain) = f(:, k + 1, chain) - d
      end do
    end do
  end subroutine stretch

  ! The energy grows with one less the cosine between successive bonds.
  subroutine bend(length, copies, x, f, energy)
    integer, intent(in) :: length, copies
    real(wp), intent(in) :: x(3, length, copies)
    real(wp), intent(inout) :: f(3, length, copies)
    real(wp), intent(out) :: energy
    real(wp) :: a(3), b(3), on_first(3), on_last(3), ra, rb, cosine
    integer :: chain, k

    energy = 0.0_wp
    !$omp target teams distribute parallel do reduction(+: energy) &
    !$omp&  private(k, a, b, on_first, on_last, ra, rb, cosine) &
    !$omp&  map(to: x) map(tofrom: f, energy)
    do chain = 1, copies
      do k = 2, length - 1
        a = x(:, k, chain) - x(:, k - 1, chain)
        b = x(:, k + 1, chain) - x(:, k, chain)
        ra = sqrt(sum(a**2))
        rb = sqrt(sum(b**2))
        cosine = sum(a * b) / (ra * rb)
        energy = energy + bend_stiffness * (1.0_wp - cosine)
        on_first = -bend_stiffness * (b / rb - cosine * a / ra) / ra
        on_last = bend_stiffness * (a / ra - cosine * b / rb) / rb
        f(:, k - 1, chain) = f(:, k - 1, chain) + on_first
        f(:, k, chain) = f(:, k, chain) - on_first - on_last
        f(:, k + 1, chain) = f(:, k + 1, chain) + on_last
      end do
    end do
  end subroutine bend

  ! Lennard-Jones attraction with screened electrostatics.
  pure subroutine pair_law(r, depth, charges, screening, u, slope)
    !$omp declare target
    real(wp), intent(in) :: r, depth, charges, screening
    real(wp), intent(out) :: u, slope
    real(wp) :: sixth, coulomb

    sixth = 1.0_wp / r**6
    coulomb = bjerrum_length * charges * exp(-r / screening) / r
    u = 4.0_wp * depth * sixth * (sixth - 1.0_wp) + coulomb
    slope = -24.0_wp * depth * sixth * (2.0_wp * sixth - 1.0_wp) / r &
            - coulomb * (1.0_wp / r + 1.0_wp / screening)
  end subroutine pair_law

  subroutine interact(n, box, screening, number, partner, x, depth, charge, f, energy)
    integer, intent(in) :: n, number(n), partner(most_neighbours, n)
    real(wp), intent(in) :: box, screening, x(3, n), depth(n), charge(n)
    real(wp), intent(inout) :: f(3, n)
    real(wp), intent(out) :: energy
    real(wp) :: d(3), r, well, u, slope, u_cut, slope_cut
    integer :: i, j, k

    energy = 0.0_wp
    !$omp target data map(to: number, partner, x, depth, charge) map(tofrom: f)
    !$omp target teams distribute parallel do reduction(+: energy) map(tofrom: energy) &
    !$omp&  private(j, k, d, r, well, u, slope, u_cut, slope_cut)
    do i = 1, n
      partners: do k = 1, number(i)
        j = partner(k, i)
        d = nearest_image(x(:, i) - x(:, j), box)
        r = sqrt(sum(d**2))
        if (r >= cutoff) cycle partners
        well = sqrt(depth(i) * depth(j))
        call pair_law(r, well, charge(i) * charge(j), screening, u, slope)
        call pair_law(cutoff, well, charge(i) * charge(j), screening, u_cut, slope_cut)
        ! The shift takes both the energy and the force to zero at the cutoff.
        energy = energy + 0.5_wp * (u - u_cut - (r - cutoff) * slope_cut)
        f(:, i) = f(:, i) - (slope - slope_cut) * d / r
      end do partners
    end do
    !$omp end target data
  end subroutine interact

  subroutine evaluate(sys, list, e)
    type(solution), intent(inout) :: sys
    type(pair_list), intent(inout) :: list
    type(energies), intent(out) :: e

    call keep_current(list, sys)
    sys%f = 0.0_wp
    call stretch(sys%chain_length, sys%copies, sys%x, sys%f, e%bonds)
    call bend(sys%chain_length, sys%copies, sys%x, sys%f, e%bends)
    call interact(sys%beads, sys%box, sys%bath%debye_length, list%number, list%partner, &
                  sys%x, sys%depth, sys%charge, sys%f, e%pairs)
  end subroutine evaluate

end module force_field
