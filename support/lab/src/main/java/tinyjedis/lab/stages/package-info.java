/** What a test needs in order to judge a reader's own client, and to explain a failure. Not API. */
@NullMarked
package tinyjedis.lab.stages;

import org.jspecify.annotations.NullMarked;
