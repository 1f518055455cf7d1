package dev.molt.internal.reload.load;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the classes whose fields or methods other code than Molt's has listed by reflection. Serializers and event
 * buses cache such lists, and would miss a member that a patch adds. Safe on any thread.
 */
public final class Listings {
    private static final StackWalker STACK = StackWalker.getInstance();

    private final Set<Class<?>> fieldsListed = ConcurrentHashMap.newKeySet();
    private final Set<Class<?>> methodsListed = ConcurrentHashMap.newKeySet();

    /**
     * Whether reflection has listed the class's fields or, without {@code ofFields}, its methods. Listing a subclass
     * counts too.
     */
    public static boolean isListed(Class<?> type, boolean ofFields) {
        ScriptLoader loader = ScriptLoader.of(type);
        return loader != null && loader.listings().of(ofFields).contains(type);
    }

    /**
     * Records that reflection has listed the fields of the class and its supertypes, or their methods if
     * {@code ofFields} is false. Classes that are not from scripts are ignored.
     */
    public static void note(@Nullable Class<?> type, boolean ofFields) {
        ScriptLoader loader = type == null ? null : ScriptLoader.of(type);
        if (type != null && loader != null && loader.listings().of(ofFields).add(type)) {
            note(type.getSuperclass(), ofFields);
            Arrays.stream(type.getInterfaces()).forEach(above -> note(above, ofFields));
        }
    }

    /**
     * Records a listing, unless Molt itself asked for it. Call it from the hook in a method such as
     * {@code getDeclaredFields}, as it inspects the stack.
     */
    void noteCaller(Class<?> type, boolean ofFields) {
        if (!of(ofFields).contains(type) && !isCalledByMolt()) {
            note(type, ofFields);
        }
    }

    private Set<Class<?>> of(boolean fields) {
        return fields ? fieldsListed : methodsListed;
    }

    private static boolean isCalledByMolt() {
        return STACK.walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                .dropWhile(name -> !name.equals(Class.class.getName()))
                .skip(1)
                .limit(1)
                .anyMatch(name -> name.startsWith("dev.molt.")));
    }
}
