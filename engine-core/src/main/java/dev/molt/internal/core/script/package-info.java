/** Internal. How the world gets its scripts, and how it calls into them. Begin at {@code ScriptList}. */
@NullMarked
package dev.molt.internal.core.script;

import org.jspecify.annotations.NullMarked;
