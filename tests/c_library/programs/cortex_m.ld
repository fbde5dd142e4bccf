/* 64 KB of flash and no heap. The 4 KB stack lies at the very bottom of RAM, so that to overrun
 * it is a fault. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 64K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}
ENTRY(reset)
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
    .stack (NOLOAD) : { . += 4K; stack_top = .; } > RAM
    .bss (NOLOAD) : { zeroed_start = .; *(.bss*) zeroed_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx*) }
}
