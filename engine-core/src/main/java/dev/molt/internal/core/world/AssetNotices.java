package dev.molt.internal.core.world;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.hook.AssetListener;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.asset.AssetNews;
import dev.molt.internal.core.script.CatchUp;
import java.util.Set;

/** Tells a world's {@link AssetListener}s of the assets that have changed. */
@Rewound
public final class AssetNotices {
    private final ActorWorld world;
    private final AssetNews news = new AssetNews();

    /** How many changes the listeners have been called for. It is rewound, so they are called again after a jump back in time. */
    @NotCompared
    private int assetsHeardOf;

    AssetNotices(ActorWorld world) {
        this.world = world;
    }

    public AssetNews news() {
        return news;
    }

    public boolean isDue() {
        return assetsHeardOf < news.count();
    }

    /** Calls each listener once for each asset that has changed since the last call. */
    public void notifyListeners() {
        Set<String> names = news.since(assetsHeardOf);
        assetsHeardOf = news.count();
        for (String name : names) {
            for (AssetListener listener : world.all(AssetListener.class)) {
                world.lifecycle()
                        .callLikeOnCreated(
                                requireNonNull(Slot.of((Component) listener)),
                                "onAssetChanged",
                                unused -> listener.onAssetChanged(name));
            }
        }
    }

    /** A play that is run again keeps the news, as its recording and its snapshots count on them. */
    void clear(CatchUp catchUp) {
        if (!catchUp.isSecondRun()) {
            news.clear();
        }
        assetsHeardOf = 0;
    }
}
