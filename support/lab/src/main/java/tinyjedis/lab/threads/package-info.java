/** Background work, and waiting with a deadline. Not API. */
@NullMarked
package tinyjedis.lab.threads;

import org.jspecify.annotations.NullMarked;
