/** What the steps' tests need in order to judge a reader's own client too. Not API. */
@NullMarked
package tinyjedis.lab.stages;

import org.jspecify.annotations.NullMarked;
