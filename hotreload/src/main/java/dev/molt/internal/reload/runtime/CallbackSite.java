package dev.molt.internal.reload.runtime;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Site;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lambda expression in loaded code, with the live forwarders that point to lambdas made from it. */
@NotRewound
public final class CallbackSite {
    private static final ClassValue<List<OpenField>> CAPTURES = new ClassValue<>() {
        @Override
        protected List<OpenField> computeValue(Class<?> lambdaClass) {
            // A lambda's captured values are in fields that the JDK names arg$1, arg$2 and so on. Sort by that number.
            return OpenField.instanceFieldsOf(lambdaClass).stream()
                    .sorted(Comparator.comparingInt(
                            field -> Integer.parseInt(field.name().substring("arg$".length()))))
                    .toList();
        }
    };

    private final Class<?> host;
    private volatile Site site;
    private final WeakList<Forwarder> forwarders = new WeakList<>();
    private @Nullable WeakReference<Forwarder> latest;
    private volatile @Nullable Forwarder prototype;
    private @Nullable Method factory;
    private @Nullable List<Class<?>> captureTypes;
    private @Nullable Class<?> lambdaClass;

    public CallbackSite(Class<?> host, Site site) {
        this.host = host;
        this.site = site;
    }

    public Class<?> host() {
        return host;
    }

    public Site site() {
        return site;
    }

    /** Updates the site's description after a patch that did not change its captures or interfaces. */
    public void setSite(Site newer) {
        site = newer;
    }

    /**
     * Returns the live forwarders that point to this site's lambdas. One that a reload has moved to another site is
     * left out.
     */
    public List<Forwarder> forwarders() {
        return forwarders.snapshot().stream()
                .filter(forwarder -> forwarder.site == this)
                .toList();
    }

    public void takeOver(Forwarder forwarder) {
        forwarders.add(forwarder);
    }

    /** A forwarder of this site's interfaces, with no target yet. */
    public Forwarder blank() {
        Forwarder known = prototype;
        if (known == null) {
            List<Class<?>> types =
                    site.types().stream().<Class<?>>map(this::load).toList();
            known = ScriptHost.of(host).callbackClasses().forwarder(types);
            prototype = known;
        }
        return known.copy();
    }

    /** The static method that makes the lambda from its captures. */
    public Method factory() {
        if (factory == null) {
            factory = ScriptHost.of(host).generatedMethod(host, site.id(), true);
        }
        return factory;
    }

    /** The values that a lambda captured, in its factory's order. */
    public static List<@Nullable Object> capturesOf(Object lambda) {
        List<@Nullable Object> values = new ArrayList<>();
        CAPTURES.get(lambda.getClass()).forEach(field -> values.add(field.get(lambda)));
        return values;
    }

    public List<Class<?>> captureTypes() {
        if (captureTypes == null) {
            captureTypes = List.of(factory().getParameterTypes());
        }
        return captureTypes;
    }

    /**
     * Creates an instance of this site's lambda with the given captured values. The first instance comes from a
     * reflective call of {@link #factory}, which reveals the lambda's class. Later instances with captures are
     * allocated directly and have their fields set, which is far cheaper.
     */
    public Object make(@Nullable Object[] captures) {
        if (lambdaClass == null || captures.length == 0) {
            Object first = requireNonNull(Reflect.call(factory(), null, captures));
            lambdaClass = first.getClass();
            return first;
        }
        Object lambda = LoadedClasses.allocate(lambdaClass);
        List<OpenField> fields = CAPTURES.get(lambdaClass);
        for (int i = 0; i < captures.length; i++) {
            fields.get(i).set(lambda, captures[i]);
        }
        return lambda;
    }

    Object forward(Object lambda, @Nullable Object owner) {
        WeakReference<Forwarder> last = latest;
        Forwarder forwarder = last == null ? null : last.get();
        // Reuse the last forwarder if it has the same lambda and the same "this". A lambda without captures is the same
        // object each time, so a loop that creates it then makes no garbage.
        if (forwarder == null || forwarder.target != lambda || forwarder.owner != owner) {
            forwarder = blank();
            forwarder.owner = owner;
            forwarder.site = this;
            forwarder.target = lambda;
            latest = forwarders.add(forwarder);
        }
        forwarder.mayBeStale = false;
        return forwarder;
    }

    private Class<?> load(String internalName) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, host.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
