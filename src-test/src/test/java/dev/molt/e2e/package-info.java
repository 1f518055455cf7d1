/**
 * Tests of the packaged program as a user meets it: a real process, started by the launcher, and real saves. A test
 * extends {@link dev.molt.e2e.EndToEnd}, fills a {@link dev.molt.e2e.Game}, and talks to a {@link dev.molt.e2e.Running}
 * engine. A start costs seconds, so related checks share one.
 */
@NullMarked
package dev.molt.e2e;

import org.jspecify.annotations.NullMarked;
