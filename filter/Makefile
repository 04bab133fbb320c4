# SPDX-License-Identifier: LGPL-2.1-or-later
# Included by libavfilter/Makefile, once patches/apply has copied this folder there.

OBJS-$(CONFIG_SSIMULACRA2_VK_FILTER) += $(addprefix ssimulacra2_vk/, \
    command_checks.o frame_format.o hardware.o input.o link_formats.o options.o output.o tags.o \
    unpack.o vf_ssimulacra2_vk.o)

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/ssimulacra2_vk/%)
