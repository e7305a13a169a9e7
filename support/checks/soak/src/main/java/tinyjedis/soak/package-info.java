/** A million checked operations under faults. Not API. */
@NullMarked
package tinyjedis.soak;

import org.jspecify.annotations.NullMarked;
