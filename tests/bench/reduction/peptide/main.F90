! Takes a box of short peptides from neutral water into acid, and checks the
! conservation laws on the way. A correct run prints check=pass.
program peptide
  use precision
  use units, only: bond_length
  use reporting
  use dice, only: stream
  use chains
  use neighbours, only: pair_list
  use dynamics
  use analysis
#ifdef _OPENMP
  use omp_lib, only: omp_set_num_threads
#endif
  implicit none
  type(stage), parameter :: protocol(3) = [ &
    stage('warm', 15, 7.0_wp, coupling=0.2_wp), &
    stage('neutral', 15, 7.0_wp), &
    stage('acid', 15, 2.5_wp)]
  type(solution) :: sys
  type(pair_list) :: list
  type(stream) :: random
  type(outcome) :: result
  real(wp) :: gain
  character(len=80) :: line
  integer :: k

#ifdef _OPENMP
  call omp_set_num_threads(2)
#endif
  call random%seed(42)
  call prepare('KLVEFAHDGW', 3, sys)
  call relax(sys, list, 6, gain)
  call expect(gain > 0.0_wp, 'relaxing lowers the energy')
  call heat(sys, random)
  do k = 1, size(protocol)
    call run_stage(protocol(k), sys, list, result)
    write (line, '(a,": T=",f5.2," charge=",f7.2)') &
      trim(protocol(k)%name), result%mean_temperature, sum(sys%charge)
    call note(1, trim(line))
    if (protocol(k)%coupling > 0.0_wp) cycle
    call expect(abs(result%last_energy - result%first_energy) < 1.0e-3_wp * sys%beads, &
                'energy is conserved')
  end do
  call expect(norm2(momentum(sys)) < round_off, 'momentum is conserved')
  call expect(sum(sys%charge) > sys%copies, 'acid leaves the chains positive')
  call check_structure()
  print '(a,i0,2a)', 'failures=', failures, ' check=', merge('pass', 'fail', failures == 0)

contains

  subroutine check_structure()
    type(conformation), allocatable :: shapes(:)
    integer :: counts(20)
    real(wp) :: density(20)

    call measure_chains(sys, shapes)
    call expect(all(shapes%end_to_end < 1.1_wp * bond_length * sys%chain_length), 'no chain is torn')
    call expect(all(shapes%gyration < shapes%end_to_end), 'the chains are still extended')
    call expect(all(shapes%anisotropy <= 1.0_wp), 'no chain is thinner than a rod')
    call pair_histogram(sys, counts, density)
    call expect(sum(counts) == sys%beads * (sys%beads - 1) / 2, 'every pair is counted')
    call expect(maxval(density(:2)) < round_off, 'no beads overlap')
    call expect(count_clusters(sys, 1.3_wp) == sys%copies, 'the chains have not met')
  end subroutine check_structure

end program peptide
