! Measures of the chains' shapes and of their packing.

module analysis
  use precision, only: wp
  use units, only: pi
  use vectors
  use chains, only: solution
  implicit none
  private
  public :: conformation, measure_chains, pair_histogram, count_clusters

  type :: conformation
    real(wp) :: gyration = 0.0_wp
    real(wp) :: anisotropy = 0.0_wp
    real(wp) :: end_to_end = 0.0_wp
    real(wp) :: twist = 0.0_wp
  end type conformation

contains

  function gyration_tensor(x) result(tensor)
    real(wp), intent(in) :: x(:, :)
    real(wp) :: tensor(3, 3), centred(3, size(x, 2))

    centred = x - spread(sum(x, dim=2) / size(x, 2), 2, size(x, 2))
    tensor = matmul(centred, transpose(centred)) / size(x, 2)
  end function gyration_tensor

  ! The mean triple product of successive bonds, whose sign is the handedness.
  function mean_twist(x) result(twist)
    real(wp), intent(in) :: x(:, :)
    real(wp) :: twist, bonds(3, size(x, 2) - 1)
    integer :: k

    bonds = x(:, 2:) - x(:, :size(x, 2) - 1)
    twist = 0.0_wp
    do k = 1, size(bonds, 2) - 2
      twist = twist + dot_product(bonds(:, k) .cross. bonds(:, k + 1), bonds(:, k + 2))
    end do
    twist = twist / max(1, size(bonds, 2) - 2)
  end function mean_twist

  subroutine measure_chains(sys, shapes)
    type(solution), intent(in) :: sys
    type(conformation), allocatable, intent(out) :: shapes(:)
    real(wp) :: moments(3)
    integer :: chain, first, last

    allocate(shapes(sys%copies))
    !$omp parallel do private(first, last, moments) schedule(dynamic, 2)
    do chain = 1, sys%copies
      last = chain * sys%chain_length
      first = last - sys%chain_length + 1
      moments = symmetric_eigenvalues(gyration_tensor(sys%x(:, first:last)))
      shapes(chain)%gyration = sqrt(sum(moments))
      shapes(chain)%anisotropy = 1.5_wp * sum(moments**2) / sum(moments)**2 - 0.5_wp
      shapes(chain)%end_to_end = norm2(sys%x(:, last) - sys%x(:, first))
      shapes(chain)%twist = mean_twist(sys%x(:, first:last))
    end do
  end subroutine measure_chains

  ! The last bin also takes every pair that is further apart than half the box.
  subroutine pair_histogram(sys, counts, density)
    type(solution), intent(in) :: sys
    integer, intent(out) :: counts(:)
    real(wp), intent(out), optional :: density(:)
    real(wp) :: width
    integer :: i, j, bin

    width = 0.5_wp * sys%box / size(counts)
    counts = 0
    !$omp parallel private(j, bin)
    !$omp do schedule(guided)
    do i = 2, sys%beads
      do j = 1, i - 1
        bin = 1 + int(norm2(nearest_image(sys%x(:, i) - sys%x(:, j), sys%box)) / width)
        bin = min(bin, size(counts))
        !$omp atomic
        counts(bin) = counts(bin) + 1
      end do
    end do
    !$omp end do nowait
    !$omp end parallel
    if (.not. present(density)) return
    do bin = 1, size(counts)
      density(bin) = 1.5_wp * counts(bin) / (pi * width**3 * (bin**3 - (bin - 1)**3) * sys%beads)
    end do
  end subroutine pair_histogram

  ! Two chains are in one cluster if any of their beads are within reach.
  function count_clusters(sys, reach) result(clusters)
    type(solution), intent(in) :: sys
    real(wp), intent(in) :: reach
    integer :: clusters
    integer :: parent(sys%copies), i, j, a, b

    parent = [(i, i = 1, sys%copies)]
    clusters = sys%copies
    do i = 2, sys%beads
      do j = 1, i - 1
        if (norm2(nearest_image(sys%x(:, i) - sys%x(:, j), sys%box)) > reach) cycle
        a = root((i - 1) / sys%chain_length + 1)
        b = root((j - 1) / sys%chain_length + 1)
        if (a /= b) then
          parent(a) = b
          clusters = clusters - 1
        end if
      end do
    end do

  contains

    recursive integer function root(chain) result(top)
      integer, intent(in) :: chain

      top = chain
      if (parent(chain) /= chain) top = root(parent(chain))
    end function root

  end function count_clusters

end module analysis
