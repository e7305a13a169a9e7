/** Makes the reader's starters from the snapshots, and checks the reader's answers. Not API. */
@NullMarked
package tinyjedis.exercises;

import org.jspecify.annotations.NullMarked;
