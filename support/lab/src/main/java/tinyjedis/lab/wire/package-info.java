/** Sockets and peers that record, delay or hold bytes. Not API. */
@NullMarked
package tinyjedis.lab.wire;

import org.jspecify.annotations.NullMarked;
