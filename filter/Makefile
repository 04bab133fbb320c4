# SPDX-License-Identifier: LGPL-2.1-or-later
# Included by libavfilter/Makefile, once patches/apply has copied this folder there.

OBJS-$(CONFIG_SSIMULACRA2_VK_FILTER) += $(addprefix ssimulacra2_vk/, \
    clock.o drift.o heat_map.o likeness.o link_formats.o look_ahead.o matcher.o options.o \
    pairing.o picture.o pixel_layout.o report.o scorer.o session.o slip.o unpack.o \
    vf_ssimulacra2_vk.o vulkan_interop.o)

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/ssimulacra2_vk/%)
