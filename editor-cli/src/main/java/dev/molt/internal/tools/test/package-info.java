/**
 * Internal. Runs a project's compiled tests on the JUnit platform, and accounts for each. Begin at {@code TestRunner}.
 */
@NullMarked
package dev.molt.internal.tools.test;

import org.jspecify.annotations.NullMarked;
