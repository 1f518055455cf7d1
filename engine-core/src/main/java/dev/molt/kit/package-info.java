/** Stock components. A scene or a command names them like scripts, unless the project has its own of that name. */
@NullMarked
package dev.molt.kit;

import org.jspecify.annotations.NullMarked;
