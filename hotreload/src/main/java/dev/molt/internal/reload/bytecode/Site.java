package dev.molt.internal.reload.bytecode;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Set;

/**
 * A place in the code that makes a callback: a lambda, a method reference, or an anonymous or local class.
 * {@link SiteMatcher} compares this record's values to recognise the same site after an edit.
 *
 * @param id the name of a lambda's factory method in {@code host}, or the class's internal name
 * @param member the method or outer callback that contains it
 * @param types the interfaces or class that it implements
 * @param anchor where its value goes: the variable assigned, or the method called and its constant arguments
 * @param key the constant that is passed just before it, such as a map's key or a delay; otherwise empty
 * @param body a fingerprint of its code, including the captured names
 * @param outline the fields and methods that its code uses
 * @param captures the names of the values that it captures, in the factory's order for a lambda
 * @param locals every local variable of the method that contains it
 * @param methods every method of its file, in the same form as {@code member}
 */
@NotRewound
public record Site(
        boolean isClass,
        String host,
        String id,
        String member,
        List<String> types,
        String anchor,
        String key,
        String body,
        String outline,
        List<String> captures,
        Set<String> locals,
        Set<String> methods,
        String place) {

    /** The name that stands for {@code this} in the list of the variables that a lambda or local class captures. */
    public static final String THIS = "this";

    /** Begins the name of each lambda's factory method. */
    public static final String FACTORY_PREFIX = "molt$callback$";

    /** The prefix of a capture's name if it is a field of the enclosing object, as for {@code door::open}. */
    public static final String OWN_FIELD = "this.";

    public Site withId(String newId) {
        return new Site(
                isClass, host, newId, member, types, anchor, key, body, outline, captures, locals, methods, place);
    }

    /**
     * Whether this site and the other come from the same place in the source. Two sites can, because the compiler
     * copies a field's initializer into each constructor.
     */
    public boolean isCopyOf(Site other) {
        return this == other || member.contains("<init>") && source().equals(other.source());
    }

    List<String> source() {
        return List.of(host, member, anchor, key, body, place);
    }
}
