package dev.molt.internal.core.keys;

import dev.molt.internal.core.rewind.NotRewound;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** An immutable set of keys. It has one bit for each index of {@link KeyNames#ALL}. */
@NotRewound
public record KeySet(BigInteger bits) {
    public static final KeySet NONE = new KeySet(BigInteger.ZERO);

    /** Returns the set of the keys with these names. Throws if a name is unknown. */
    public static KeySet of(List<String> names) {
        KeySet keys = NONE;
        for (String name : names) {
            keys = keys.with(KeyNames.indexOf(name), true);
        }
        return keys;
    }

    public boolean has(int key) {
        return bits.testBit(key);
    }

    public boolean isEmpty() {
        return bits.signum() == 0;
    }

    public KeySet with(int key, boolean isMember) {
        return new KeySet(isMember ? bits.setBit(key) : bits.clearBit(key));
    }

    public KeySet minus(KeySet others) {
        return new KeySet(bits.andNot(others.bits));
    }

    public List<String> names() {
        return IntStream.range(0, bits.bitLength())
                .filter(this::has)
                .mapToObj(KeyNames.ALL::get)
                .toList();
    }
}
