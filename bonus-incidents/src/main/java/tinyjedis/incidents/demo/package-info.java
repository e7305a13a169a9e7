/** Stages each incident and gathers its evidence, for the demo and the tests. Not API. */
@NullMarked
package tinyjedis.incidents.demo;

import org.jspecify.annotations.NullMarked;
