# shellcheck shell=bash
# Some sites define `module` only for interactive shells.
define_module() {
    local faultline_init
    for faultline_init in ${MODULESHOME:+"$MODULESHOME/init/bash"} /etc/profile.d/{lmod,z00_lmod,modules}.sh \
        {/usr/share/lmod/lmod,/usr/share/Modules,/usr/share/modules,/opt/cray/pe/lmod/lmod}/init/bash; do
        # shellcheck source=/dev/null
        type module >/dev/null 2>&1 || [[ ! -r $faultline_init ]] || source "$faultline_init"
    done
}
