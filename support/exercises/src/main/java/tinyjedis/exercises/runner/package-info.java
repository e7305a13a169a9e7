/** Runs in the worker JVM, beside the reader's code. Not API. */
@NullMarked
package tinyjedis.exercises.runner;

import org.jspecify.annotations.NullMarked;
