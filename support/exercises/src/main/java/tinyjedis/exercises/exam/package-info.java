/** Runs in a JVM of its own, together with the reader's code. Not API. */
@NullMarked
package tinyjedis.exercises.exam;

import org.jspecify.annotations.NullMarked;
