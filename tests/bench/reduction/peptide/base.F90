! Precision, units, random numbers and vectors for the peptide model.

#ifndef REPORT_LEVEL
#define REPORT_LEVEL 1
#endif

module precision
  implicit none
#if defined(SINGLE_PRECISION)
  integer, parameter :: wp = kind(1.0)
  real(wp), parameter :: round_off = 1.0e-3_wp
#else
  integer, parameter :: wp = kind(1.0d0)
  real(wp), parameter :: round_off = 1.0e-9_wp
#endif
  integer, parameter :: long = selected_int_kind(18)
end module precision

module units
  use precision, only: wp
  implicit none
  include 'units.inc'
end module units

module reporting
  use, intrinsic :: iso_fortran_env, only: output_unit
  implicit none
  private
  public :: note, expect, failures

  integer, protected :: failures = 0

contains

  subroutine note(level, text)
    integer, intent(in) :: level
    character(len=*), intent(in) :: text

    if (level <= REPORT_LEVEL) write (output_unit, '(a)') text
#if REPORT_LEVEL > 1
    flush (output_unit)
#endif
  end subroutine note

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(len=*), intent(in) :: what

    if (holds) then
      call note(2, 'ok: ' // what)
    else
      failures = failures + 1
      call note(0, 'FAILED: ' // what)
    end if
  end subroutine expect

end module reporting

module dice
  use precision
  use units, only: pi
  implicit none
  private
  public :: stream

  type :: stream
    private
    integer(long) :: state = 88172645_long
    logical :: has_spare = .false.
    real(wp) :: spare = 0.0_wp
  contains
    procedure :: seed
    procedure :: flat
    procedure :: gauss
  end type stream

contains

  subroutine seed(self, number)
    class(stream), intent(inout) :: self
    integer, intent(in) :: number

    self%state = 1_long + modulo(7919_long * number, 2147483646_long)
    self%has_spare = .false.
  end subroutine seed

  real(wp) function flat(self)
    class(stream), intent(inout) :: self

    self%state = modulo(16807_long * self%state, 2147483647_long)
    flat = real(self%state, wp) / 2147483647.0_wp
  end function flat

  ! Each pair of flat numbers gives two normal ones.
  real(wp) function gauss(self)
    class(stream), intent(inout) :: self
    real(wp) :: radius, phase

    if (self%has_spare) then
      gauss = self%spare
    else
      radius = sqrt(-2.0_wp * log(self%flat()))
      phase = 2.0_wp * pi * self%flat()
      gauss = radius * cos(phase)
      self%spare = radius * sin(phase)
    end if
    self%has_spare = .not. self%has_spare
  end function gauss

end module dice

module vectors
  use precision, only: wp
  implicit none
  private
  public :: operator(.cross.), nearest_image, symmetric_eigenvalues

  interface operator(.cross.)
    module procedure cross_product
  end interface

contains

  pure function cross_product(a, b) result(c)
    real(wp), intent(in) :: a(3), b(3)
    real(wp) :: c(3)

    c = [a(2) * b(3) - a(3) * b(2), &
         a(3) * b(1) - a(1) * b(3), &
         a(1) * b(2) - a(2) * b(1)]
  end function cross_product

  elemental function nearest_image(d, box) result(wrapped)
    !$omp declare target
    real(wp), intent(in) :: d, box
    real(wp) :: wrapped

    wrapped = d - box * anint(d / box)
  end function nearest_image

  ! Cyclic Jacobi rotations. The values come in no particular order.
  function symmetric_eigenvalues(matrix) result(values)
    real(wp), intent(in) :: matrix(3, 3)
    real(wp) :: values(3), a(3, 3), rotation(3, 3), angle
    integer :: sweep, p, q, k

    a = matrix
    do sweep = 1, 6
      do p = 1, 2
        do q = p + 1, 3
          if (abs(a(p, q)) < epsilon(angle)) cycle
          angle = 0.5_wp * atan2(2.0_wp * a(p, q), a(q, q) - a(p, p))
          rotation = 0.0_wp
          forall (k = 1:3) rotation(k, k) = 1.0_wp
          rotation(p, p) = cos(angle)
          rotation(q, q) = cos(angle)
          rotation(p, q) = sin(angle)
          rotation(q, p) = -sin(angle)
          a = matmul(transpose(rotation), matmul(a, rotation))
        end do
      end do
    end do
    values = [(a(k, k), k = 1, 3)]
  end function symmetric_eigenvalues

end module vectors
