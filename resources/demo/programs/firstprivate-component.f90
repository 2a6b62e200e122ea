! A target region writes to its own copy of a derived type, so the
! original keeps its value. A correct run prints cell=1 check=pass.
program firstprivate_component
  implicit none
  type grid
    integer, allocatable :: cells(:)
  end type
  type(grid) :: g
  integer :: total

  g%cells = [1, 2, 3, 4]
  !$omp target firstprivate(g) map(from: total)
  g%cells(1) = 100
  total = sum(g%cells)
  !$omp end target

  print '(a,i0,2a)', 'cell=', g%cells(1), ' check=', &
    merge('pass', 'fail', g%cells(1) == 1 .and. total == 109)
end program
