/**
 * A page on which the reader schedules real threads. {@link tinyjedis.playground.Web} takes a request, {@link
 * tinyjedis.playground.Backstage} hands it to a {@link tinyjedis.playground.Worker} JVM that has the chosen client on
 * its class path, and there a {@link tinyjedis.playground.Performance} replays the moves on fresh connections.
 */
@NullMarked
package tinyjedis.playground;

import org.jspecify.annotations.NullMarked;
