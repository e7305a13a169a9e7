/** Plays threads against a client in a chosen order, and draws what happened. Not API. */
@NullMarked
package tinyjedis.lab.race;

import org.jspecify.annotations.NullMarked;
