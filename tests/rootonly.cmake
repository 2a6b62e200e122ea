# The tests below need root. For an ordinary user, `packaging/dev test` leaves out those with the label "root" and prints
# rootonly.txt to say why. CI runs as root and leaves none out.

set(root_reasons ${CMAKE_CURRENT_BINARY_DIR}/rootonly.txt)
file(WRITE ${root_reasons} "")

function(faultline_needs_root test reason)
    set_property(TEST ${test} APPEND PROPERTY LABELS root)
    file(APPEND ${root_reasons} "  ${test} ${reason}.\n")
endfunction()

faultline_needs_root(remote.slurm "starts two Slurm nodes in network and process namespaces of its own")
faultline_needs_root(app.storage "mounts full, read-only and sshfs file systems")
faultline_needs_root(app.discoverwindow "starts two Slurm nodes, as remote.slurm does")
faultline_needs_root(app.qualifywindow "starts two Slurm nodes, as remote.slurm does")
