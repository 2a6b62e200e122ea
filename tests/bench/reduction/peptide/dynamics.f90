! Energy minimisation and time stepping.

module dynamics
  use precision, only: wp
  use chains
  use neighbours, only: pair_list
  use titration, only: set_ph
  use force_field
  implicit none
  private
  public :: stage, outcome, relax, run_stage

  ! A coupling of zero turns the thermostat off.
  type :: stage
    character(len=12) :: name
    integer :: steps
    real(wp) :: ph
    real(wp) :: coupling = 0.0_wp
    real(wp) :: dt = 0.002_wp
  end type stage

  type :: outcome
    real(wp) :: first_energy, last_energy
    real(wp) :: mean_temperature
  end type outcome

contains

  subroutine kick(n, dt, mass, f, v)
    integer, intent(in) :: n
    real(wp), intent(in) :: dt, mass(n), f(3, n)
    real(wp), intent(inout) :: v(3, n)
    integer :: bead, axis

    !$omp target teams distribute parallel do simd collapse(2) &
    !$omp&  map(to: mass, f) map(tofrom: v)
    do bead = 1, n
      do axis = 1, 3
        v(axis, bead) = v(axis, bead) + dt * f(axis, bead) / mass(bead)
      end do
    end do
  end subroutine kick

  subroutine displace(count, scale, direction, x)
    integer, intent(in) :: count
    real(wp), intent(in) :: scale, direction(count)
    real(wp), intent(inout) :: x(count)
    integer :: k

    !$omp target enter data map(to: direction, x)
    !$omp target teams distribute simd
    do k = 1, count
      x(k) = x(k) + scale * direction(k)
    end do
    !$omp target update from(x)
    !$omp target exit data map(release: direction, x)
  end subroutine displace

  ! Steepest descent, with a step that grows while the energy falls.
  subroutine relax(sys, list, iterations, gain)
    type(solution), intent(inout) :: sys
    type(pair_list), intent(inout) :: list
    integer, intent(in) :: iterations
    real(wp), intent(out) :: gain
    type(energies) :: e
    real(wp), allocatable :: saved(:, :)
    real(wp) :: reach, lowest
    integer :: iteration

    reach = 0.01_wp
    call evaluate(sys, list, e)
    lowest = potential(e)
    gain = lowest
    allocate(saved, mold=sys%x)
    do iteration = 1, iterations
      saved(:, :) = sys%x
      call displace(size(sys%x), reach / maxval(abs(sys%f)), sys%f, sys%x)
      call evaluate(sys, list, e)
      if (potential(e) < lowest) then
        lowest = potential(e)
        reach = 1.2_wp * reach
      else
        sys%x = saved
        reach = 0.5_wp * reach
        call evaluate(sys, list, e)
      end if
    end do
    gain = gain - lowest
  end subroutine relax

  real(wp) function temperature(sys)
    type(solution), intent(in) :: sys

    temperature = 2.0_wp * kinetic_energy(sys) / (3 * sys%beads - 3)
  end function temperature

  subroutine thermostat(sys, coupling)
    type(solution), intent(inout) :: sys
    real(wp), intent(in) :: coupling
    real(wp) :: factor
    integer :: bead

    factor = sqrt(1.0_wp + coupling * (sys%bath%temperature / temperature(sys) - 1.0_wp))
    !$omp parallel
    !$omp single
    !$omp taskloop grainsize(32) shared(sys) firstprivate(factor)
    do bead = 1, sys%beads
      sys%v(:, bead) = factor * sys%v(:, bead)
    end do
    !$omp end taskloop
    !$omp end single
    !$omp end parallel
  end subroutine thermostat

  subroutine verlet(sys, list, dt, e)
    type(solution), intent(inout) :: sys
    type(pair_list), intent(inout) :: list
    real(wp), intent(in) :: dt
    type(energies), intent(out) :: e

    call kick(sys%beads, 0.5_wp * dt, sys%mass, sys%f, sys%v)
    call displace(size(sys%x), dt, sys%v, sys%x)
    call evaluate(sys, list, e)
    call kick(sys%beads, 0.5_wp * dt, sys%mass, sys%f, sys%v)
  end subroutine verlet

  subroutine run_stage(plan, sys, list, result)
    type(stage), intent(in) :: plan
    type(solution), intent(inout) :: sys
    type(pair_list), intent(inout) :: list
    type(outcome), intent(out) :: result
    type(energies) :: e
    integer :: step

    call set_ph(sys, plan%ph)
    call evaluate(sys, list, e)
    result%first_energy = potential(e) + kinetic_energy(sys)
    result%mean_temperature = 0.0_wp
    do step = 1, plan%steps
      call verlet(sys, list, plan%dt, e)
      if (plan%coupling > 0.0_wp) call thermostat(sys, plan%coupling)
      result%mean_temperature = result%mean_temperature + temperature(sys) / plan%steps
    end do
    result%last_energy = potential(e) + kinetic_energy(sys)
  end subroutine run_stage

end module dynamics
