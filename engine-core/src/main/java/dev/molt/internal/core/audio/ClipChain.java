package dev.molt.internal.core.audio;

import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A clip that plays several clips one after the other. It serves Ogg files that consist of concatenated streams. */
final class ClipChain implements Clip {
    private final List<Clip> links;

    /**
     * Joins the clips, of which there must be at least one. If their sample rates differ, all are resampled to the
     * mixer's rate.
     */
    ClipChain(List<Clip> links) {
        boolean haveOneRate = links.stream().map(Clip::rate).distinct().count() == 1;
        this.links =
                haveOneRate ? links : links.stream().<Clip>map(AtMixerRate::new).toList();
    }

    @Override
    public float rate() {
        return links.get(0).rate();
    }

    @Override
    public long frames() {
        return links.stream().mapToLong(Clip::frames).sum();
    }

    @Override
    public Reader open() throws IOException {
        Iterator<Clip> rest = links.iterator();
        return new Reader() {
            private Reader link = rest.next().open();

            @Override
            public int read(float[] stereo) throws IOException {
                int count = link.read(stereo);
                while (count == 0 && rest.hasNext()) {
                    link = rest.next().open();
                    count = link.read(stereo);
                }
                return count;
            }
        };
    }

    private record AtMixerRate(Clip clip) implements Clip {
        @Override
        public float rate() {
            return Mixer.RATE;
        }

        @Override
        public long frames() {
            return Math.round((double) clip.frames() * Mixer.RATE / clip.rate());
        }

        @Override
        public Reader open() throws IOException {
            Resampler resampler = new Resampler(clip, false);
            return new Reader() {
                private long framesLeft = frames();

                @Override
                public int read(float[] stereo) throws IOException {
                    Arrays.fill(stereo, 0);
                    resampler.addTo(stereo, 1, 1, 1, 1, 1);
                    int count = (int) Math.min(stereo.length / 2, framesLeft);
                    framesLeft -= count;
                    return count;
                }
            };
        }
    }
}
