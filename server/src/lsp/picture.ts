import { pictureOf, type Inspection } from '../core';
import type { Requests } from '../protocol';
import type { OpenDocuments } from './open-documents';

/** The picture with the editor's places, and a list of the files that they are in. */
export function placedPictureOf(
  openDocuments: OpenDocuments,
  inspection: Inspection,
): Requests['promptInspector/picture']['result'] {
  const sources = new Set<string>();
  const picture = pictureOf(inspection, (location) => {
    const place = openDocuments.locate(inspection.host, location);
    sources.add(place.uri);
    return place;
  });
  return { picture, sources: [...sources] };
}
