package dev.molt.internal.reload.update;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LibraryLoader;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Set;

/** Finds out from its code whether a script class's static initializer concerns only that class. */
public final class InitializerReach {
    private InitializerReach() {}

    /**
     * Whether the static initializer of {@code type} may read or change state outside its class: a static that is not a
     * constant, or whatever the static members of a library lead to.
     *
     * @param others classes whose static initializers are known to use outside state. Using one of these classes counts
     *     too, because the use may trigger its initializer
     */
    public static boolean usesOtherState(Class<?> type, Generation generation, Set<Class<?>> others) {
        String name = ScriptLoader.internalName(type);
        ScriptLoader loader = generation.loaderOf(name);
        if (loader == null
                || loader != ScriptLoader.of(type)
                || loader.initializations().isSkipping()) {
            return false;
        }
        ReachedCode code = ReachedCode.during(generation.program(), name, "<clinit>()V");
        return SideEffectWatch.staticsOf(code, generation)
                        .anyMatch(field -> field.getDeclaringClass() != type && !isConstant(field))
                || code.librariesUsed().stream().anyMatch(library -> goesBackInTime(library, generation))
                || others.stream().anyMatch(other -> code.uses(ScriptLoader.internalName(other)));
    }

    private static boolean isConstant(Field field) {
        Class<?> type = field.getType();
        return SourceFacts.isDeclaredFinal(field)
                && (isValue(type)
                        || (type.isEnum() || type.isRecord())
                                && Layout.of(type).instanceFields().stream()
                                        .allMatch(part -> part.isSynthetic()
                                                || (type.isRecord() || Modifier.isFinal(part.getModifiers()))
                                                        && isValue(part.getType())));
    }

    private static boolean isValue(Class<?> type) {
        return type.isPrimitive() || ObjectKind.of(type) == ObjectKind.VALUE;
    }

    /**
     * Whether the class is from one of the project's libraries, whose statics a jump restores. Those of a host's
     * classes are not part of the game's state.
     */
    private static boolean goesBackInTime(String library, Generation generation) {
        LibraryLoader libraries = generation.platform().libraries();
        return libraries.findResource(library + ".class") != null;
    }
}
