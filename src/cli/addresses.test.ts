import { expect, test } from "vitest";
import { sharedAddresses, siteAt } from "./addresses.ts";

const INTERFACES = {
  lo: [{ address: "127.0.0.1", family: "IPv4", internal: true }],
  wifi: [
    { address: "192.168.1.20", family: "IPv4", internal: false },
    { address: "fe80::1", family: "IPv6", internal: false, scopeid: 2 },
    { address: "fd00::20", family: "IPv6", internal: false, scopeid: 0 },
  ],
};

test.each([
  ["0.0.0.0", ["http://192.168.1.20:4173/"]],
  ["::", ["http://192.168.1.20:4173/", "http://[fd00::20]:4173/"]],
])("a server on %s is shared as %j", (bound, sites) => {
  expect(sharedAddresses(bound, INTERFACES).map((address) => siteAt(address, 4173))).toEqual(sites);
});
