/**
 * A page on which the reader schedules real threads. Web takes a request, and a Worker hands it to a JVM that has the
 * chosen client on its class path. There a Replay or a ScheduleMap plays the moves, each time in a new Game.
 */
@NullMarked
package tinyjedis.playground;

import org.jspecify.annotations.NullMarked;
